// Keys, double clicks and focus at the Scoundrel table. A button's key is its aria-keyshortcuts.
"use strict";

{
  const shortcut = (event) => {
    // By position, since Shift and some layouts change what a digit key types.
    const digit = event.code.match(/^(?:Digit|Numpad)(\d)$/)?.[1];
    // Windows hides Shift on the numpad, and sends End for 1 although Num Lock is on.
    const shift = event.shiftKey || (event.key.length > 1 && event.getModifierState("NumLock"));
    return digit && event.key !== "?" ? (shift ? "Shift+" : "") + digit : app.key(event);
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
  // But every click of a run on Undo counts, even if the button has moved from under the pointer.
  let pressed;
  let undosOwed = 0;
  const undo = () => document.getElementById("undo")?.click();
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && pressed) {
      event.preventDefault();
      if (pressed === "undo") setTimeout(undo);
      return;
    }
    pressed = event.target.closest("[form=act]")?.value;
    if (pressed === "undo" && document.querySelector("#act.htmx-request")) undosOwed++;
  });
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.requestConfig.verb !== "post") return;
    const owed = detail.successful ? undosOwed : 0;
    undosOwed = 0;
    for (let i = 0; i < owed; i++) setTimeout(undo);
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
