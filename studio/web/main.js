/** Starts the studio. Its parts meet in `state.js`, and each draws itself when what it watches changes. */

import { startAddress } from "./address.js";
import { startAnalyse } from "./analyse.js";
import { readLimits } from "./api.js";
import { startCopy } from "./copy.js";
import { startCycles } from "./cycles.js";
import { button, element, ignoreDoubleClicks, toast } from "./dom.js";
import { startEntry } from "./entry.js";
import { bind } from "./fields.js";
import { startFollow } from "./follow.js";
import { beginScan, startGuide } from "./guide.js";
import { startHands } from "./hands.js";
import { startHolding } from "./holding.js";
import { startMosaic } from "./mosaic.js";
import { startOptions } from "./options.js";
import { startPainting } from "./painting.js";
import { startPictures } from "./pictures.js";
import { startPlayer } from "./player.js";
import { startPuzzles } from "./puzzles.js";
import { startReview } from "./review.js";
import { startSaved } from "./saved.js";
import { startScan } from "./scan.js";
import { startSets } from "./sets.js";
import { startSolve } from "./solve.js";
import { startStage } from "./stage.js";
import { store, VIEWS } from "./state.js";
import { startZones } from "./zones.js";

function startTabs() {
  const views = Object.keys(VIEWS);
  views.forEach((view, k) => {
    const tab = button(`tab-${view}`);
    tab.onclick = () => store.change("page", { view });
    tab.onkeydown = ({ key, altKey }) => {
      const by = { ArrowLeft: views.length - 1, ArrowRight: 1 }[key];
      if (!by || altKey) return;
      store.change("page", { view: views[(k + by) % views.length] }, "edit");
      button(`tab-${store.state.page.view}`).focus();
    };
    store.watch(({ page }) => [page.view], () => {
      const isShown = store.state.page.view === view;
      Object.assign(tab, { ariaSelected: String(isShown), tabIndex: isShown ? 0 : -1 });
      element(view).hidden = !isShown;
    });
  });
}

// On a first visit the solver may take some seconds to come, and the first tap should still count.
let isScanWanted = false;
button("scan-open").onclick = () => (isScanWanted = true);
await readLimits().catch(toast);
ignoreDoubleClicks();
bind("settings", "amend");
startTabs();
startOptions();
startStage();
startPlayer();
startHands();
startPainting();
startEntry();
startSolve();
startGuide();
startScan();
startReview();
startHolding();
startFollow();
startCycles();
startPictures();
startMosaic();
startZones();
startPuzzles();
startSets();
startAnalyse();
startSaved();
startCopy();
await startAddress();
if (isScanWanted) beginScan();
