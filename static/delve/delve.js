// Delve's board: sums the picked cards, paces the computer, and peeks. The server judges every move.
"use strict";

const delve = {
  PAUSE: 1300, // ms for which each of the computer's moves is shown

  all: (selector) => [...document.querySelectorAll(`#board ${selector}`)],

  /** Show each action's cost against what the picked cards give. */
  tally() {
    const picked = delve.all("[name=card]:checked");
    const totals = {};
    for (const part of picked.flatMap((card) => card.dataset.gives.split(" "))) {
      const [pay, amount] = part.split(":");
      totals[pay] = (totals[pay] ?? 0) + Number(amount);
    }
    for (const total of delve.all("[data-total]")) total.textContent = totals[total.dataset.total] ?? 0;
    for (const button of delve.all("[data-pay]")) {
      const { pay, cost } = button.dataset;
      const spare = (totals[pay] ?? 0) - cost;
      const enough = pay === "sacrifice" ? spare === 0 : spare >= 0;
      const verdict = spare < 0 ? `${-spare} short` : spare ? `${spare} ${enough ? "wasted" : "too many"}` : "just enough";
      button.classList.toggle("dv-enough", enough);
      if (button.value.startsWith("walk")) button.closest(".dv-room").classList.toggle("dv-in-reach", enough);
      button.querySelector("[data-tally]").textContent = picked.length ? verdict : "";
    }
  },

  /** Ask for the computer's next move, unless the player is away or reading something. */
  pace() {
    clearTimeout(delve.timer);
    const next = document.getElementById("computer-move");
    if (!next) return;
    delve.timer = setTimeout(() => {
      if (!document.hidden && !document.querySelector("dialog[open]")) next.click();
      delve.pace();
    }, delve.PAUSE);
  },

  shown() {
    delve.tally();
    delve.pace();
    delve.all("[data-focus]")[0]?.focus();
  },

  peek: (held) => document.body.classList.toggle("dv-peeking", held),
};

for (const event of ["htmx:afterSettle", "app:shown"]) document.addEventListener(event, delve.shown);
document.addEventListener("change", () => {
  document.getElementById("refusal").textContent = "";
  delve.tally();
});

// A morph would take `open` from a modal dialog, and leave the page inert.
document.addEventListener("htmx:beforeSwap", () => delve.all("dialog").forEach((dialog) => dialog.close()));

// The Back button must not bring back a shared screen with a hand on it.
addEventListener("pagehide", () => document.querySelector(".dv-shared")?.remove());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// The second half of a double click would land on the next screen's button.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("[name=do]")) event.preventDefault();
}, true);

document.addEventListener("pointerdown", ({ target }) => delve.peek(!!target.closest("[data-peek]")));
document.addEventListener("contextmenu", (event) => event.target.closest("[data-peek]") && event.preventDefault());
for (const event of ["pointerup", "pointercancel", "keyup", "blur"]) addEventListener(event, () => delve.peek(false));
document.addEventListener("keydown", (event) => {
  if (app.typing(event) || document.querySelector("dialog[open]")) return;
  if (event.key === "Enter" && event.target.name === "card") {
    event.preventDefault(); // it would press the form's first button
    event.target.click();
  }
  const pressed = event.target.matches("[data-peek]") && [" ", "Enter"].includes(event.key);
  const key = app.key(event).toLowerCase();
  if (pressed || key === "p") delve.peek(true);
  if (/^[1-9]$/.test(key) && !event.repeat) delve.all("[name=card]")[key - 1]?.click();
});

delve.shown();
