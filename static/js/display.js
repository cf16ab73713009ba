// Nobody scrolls a television: the type shrinks until everything is in view.
"use strict";

function fit() {
  for (const part of document.querySelectorAll(".stage .order, .stage .happening")) {
    for (let size = 1; size > 0.3; size -= 0.05) {
      part.style.setProperty("--fit", size);
      if (part.scrollHeight <= part.clientHeight + 1 && part.scrollWidth <= part.clientWidth + 1) break;
    }
  }
}

document.addEventListener("app:shown", fit);
addEventListener("resize", fit);
document.fonts.ready.then(fit);
