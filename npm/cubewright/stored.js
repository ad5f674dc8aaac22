/** The tables that a browser keeps, as blobs in IndexedDB. If that is refused, they last as long as the page. */

const STORE = "tables";
/** How many milliseconds storage gets to open. In some browsers it may never answer. */
const PATIENCE = 2000;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const result = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));

export class StoredTables {
  /** @type {Map<string, Blob>} It is never changed, only replaced. A blob is read only when its table is needed. */
  all = new Map();
  /** @type {IDBDatabase | undefined} */
  #database;

  /** @param {string | false} name the database's, or `false` for none */
  constructor(name) {
    this.ready = name && Promise.race([this.#open(name).catch(() => {}), new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  }

  async #open(/** @type {string} */ name) {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = (this.#database = await result(opening));
    database.onversionchange = () => database.close();
    const store = database.transaction(STORE).objectStore(STORE);
    const [names, tables] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    const found = names.flatMap((own, k) => (tables[k] instanceof Blob ? [/** @type {const} */ ([String(own), tables[k]])] : []));
    this.all = new Map([...found, ...this.all]);
  }

  /** @type {(name: string, table: Blob) => Promise<void>} */
  async add(name, table) {
    this.all = new Map(this.all).set(name, table);
    if (!this.#database) return;
    try {
      const writing = this.#database.transaction(STORE, "readwrite");
      writing.objectStore(STORE).put(table, name);
      await new Promise((oncomplete, onabort) => Object.assign(writing, { oncomplete, onabort }));
      // The stored blob is on disk, and lets the one in memory go.
      const stored = await result(this.#database.transaction(STORE).objectStore(STORE).get(name));
      if (stored instanceof Blob) this.all = new Map(this.all).set(name, stored);
    } catch {
      // The one in memory serves.
    }
  }
}
