/** A failure, with the library's kind and message. */
export class CubewrightError extends Error {
  name = "CubewrightError";

  /** @param {{kind: string, message: string, diagnosis?: object}} error */
  constructor({ kind, message, diagnosis }) {
    super(message);
    this.kind = kind;
    if (diagnosis) this.diagnosis = diagnosis;
  }
}
