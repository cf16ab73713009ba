// Nobody scrolls a television: the type shrinks until everything is in view.
"use strict";

const READABLE = 70; // per cent, which keeps the smallest text at 24 px on a 1080p screen

/** Returns the size that it took, in per cent. */
function shrink(part) {
  let size = 105;
  do {
    size -= 5;
    part.style.setProperty("--fit", size / 100);
  } while (size > 35 && (part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1));
  return size;
}

/** Characters who would be too small to read get a tighter layout first. */
function fit() {
  const [stage, order, happening] = [".stage", ".stage .order", ".stage .happening"].map((s) => document.querySelector(s));
  stage?.classList.remove("tight");
  if (order && shrink(order) < READABLE) {
    stage.classList.add("tight");
    shrink(order);
  }
  if (happening) shrink(happening);
  fitMoments();
}

function fitMoments() {
  document.querySelectorAll(".projection .moment").forEach(shrink);
}

document.addEventListener("app:shown", fit);
document.addEventListener("reel:cue", fitMoments);
addEventListener("resize", fit);
document.fonts.ready.then(fit);
