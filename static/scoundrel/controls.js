// Keys, double clicks and focus at the Scoundrel table. A button's key is its aria-keyshortcuts.
"use strict";

{
  const shortcut = (event) => {
    // By position, since Shift and some layouts change what a digit key types.
    const digit = event.code.match(/^(?:Digit|Numpad)(\d)$/)?.[1];
    return digit && event.key !== "?" ? (event.shiftKey ? "Shift+" : "") + digit : event.key;
  };

  document.addEventListener("keydown", (event) => {
    if (app.typing(event) || document.querySelector("dialog[open]")) return;
    const button = document.querySelector(`[aria-keyshortcuts~="${CSS.escape(shortcut(event))}" i]`);
    if (!button) return;
    event.preventDefault();
    // A held key may page through a review, but must not play card after card.
    if (!event.repeat || !button.form) button.click();
  });

  // The reply beats the second click of a double click, which would land on whatever came next.
  let acted = false;
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && acted) event.preventDefault();
    else acted = event.target.closest("button")?.form?.id === "act";
  });

  document.addEventListener("htmx:afterSettle", ({ detail }) => {
    if (detail.requestConfig?.target?.id !== "board") return;
    // A played card takes the focus with it; keep a keyboard user at the table.
    const focused = document.activeElement;
    if (focused === document.body || focused.disabled) document.getElementById("felt").focus({ preventScroll: true });
    const line = document.querySelector(".line");
    const step = line?.querySelector("[aria-current]");
    if (step) line.scrollTop = step.offsetTop - line.clientHeight / 2;
    else document.getElementById("said").scrollIntoView({ block: "nearest" });
  });
}
