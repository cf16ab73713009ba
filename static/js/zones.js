// Moving tokens between zones: by dragging, by a tap on each, or by the arrow keys.
"use strict";

const zones = {
  held: null,

  hold(token) {
    zones.held?.removeAttribute("aria-pressed");
    zones.held = token;
    token?.setAttribute("aria-pressed", true);
  },

  /** With no token held, whoever has the turn goes. */
  move(zone, token = zones.held ?? document.querySelector(".token.turn")) {
    zones.hold(null);
    if (!zone || !token || zone.contains(token)) return;
    inTurn(() => post(live(), { ...expected(), line: `${token.dataset.move} ${zone.dataset.zone}` }));
  },

  step(pk, side) {
    const token = document.querySelector(`.token[data-pks~="${pk}"]`);
    zones.move(token?.parentElement[side], token);
  },
};

document.addEventListener("click", ({ target, detail }) => {
  const zone = target.closest(".zone");
  if (detail > 1) return;
  if (target.matches(".token") && (!zones.held || zone.contains(zones.held))) zones.hold(zones.held === target ? null : target);
  else zones.move(zone);
});
document.addEventListener("dragstart", ({ target, dataTransfer }) => {
  if (!target.matches?.(".token")) return;
  dataTransfer.setData("text/plain", target.textContent); // Firefox drags nothing without it
  zones.hold(target);
});
document.addEventListener("dragover", (event) => zones.held && event.target.closest?.(".zone") && event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!zones.held) return;
  event.preventDefault();
  zones.move(event.target.closest(".zone"));
});
for (const name of ["dragend", "app:shown"]) document.addEventListener(name, () => zones.hold(null));
