// A phone can vibrate when its hero's turn, draw or reaction comes. iPhones give a page no way to.
"use strict";

if (navigator.vibrate) {
  const button = document.getElementById("vibrate");
  const wanted = () => document.getElementById("now")?.dataset ?? {};
  const occasion = () => `${wanted().beacon} ${wanted().occasion}`;
  const showChoice = () => button.setAttribute("aria-pressed", Boolean(localStorage.vibrate));
  let last = occasion();

  button.hidden = false;
  showChoice();
  button.addEventListener("click", () => {
    localStorage.vibrate = localStorage.vibrate ? "" : "yes";
    showChoice();
    if (localStorage.vibrate) navigator.vibrate(80);
  });
  document.addEventListener("app:shown", () => {
    if (localStorage.vibrate && wanted().beacon && occasion() !== last) navigator.vibrate([120, 80, 120]);
    last = occasion();
  });
}
