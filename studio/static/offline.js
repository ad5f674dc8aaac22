/** Starts the service worker, and brings in a new version of the site. */

import { toast } from "./dom.js";

/** A browser has service workers only for HTTPS and localhost. Without one, the studio works while it is online. */
export async function keepOffline() {
  const workers = navigator.serviceWorker;
  const registration = await workers.register("service-worker.js");
  if (registration.waiting && workers.controller) {
    // The page has only just opened, and its address holds all that it shows.
    workers.oncontrollerchange = () => location.reload();
    registration.waiting.postMessage("take over");
  }
  const watch = () => registration.installing?.addEventListener("statechange", () => {
    if (registration.waiting && workers.controller) toast("There is a new version of the studio. Reload the page to use it.");
  });
  watch();
  registration.onupdatefound = watch;
}
