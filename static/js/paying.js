// The hand chosen under Pay with stays chosen when the page updates, wherever it moves in the list.
"use strict";

{
  const chosen = new Map(); // by the list's id

  document.addEventListener("change", ({ target }) => target.matches(".offer select") && chosen.set(target.id, target.value));
  document.addEventListener("reset", ({ target }) => chosen.delete(target.querySelector("select")?.id));

  document.addEventListener("app:shown", () => {
    for (const [id, hand] of chosen) {
      const list = document.getElementById(id);
      if (list && [...list.options].some((option) => option.value === hand)) {
        list.value = hand;
      } else {
        chosen.delete(id);
        if (list) app.toast("The hand that you chose is no longer on offer. Look at what you pay with.");
      }
    }
  });
}
