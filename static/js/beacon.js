// What asks for a player's attention, marked `data-beacon`, is named at the top of the screen until it has been in view.
"use strict";

{
  const beacon = document.getElementById("beacon");
  const key = ({ dataset }) => `${dataset.beacon} ${dataset.occasion}`;
  let seen = [];
  let unseen;

  function inView(element) {
    const { top } = element.getBoundingClientRect();
    return top > -20 && top < innerHeight - 40;
  }

  // It does not scroll by itself, which would move the page under a thumb.
  function refresh() {
    const marked = [...document.querySelectorAll("[data-beacon]")];
    seen = marked.filter((each) => seen.includes(key(each)) || inView(each)).map(key);
    unseen = marked.find((each) => !seen.includes(key(each)));
    beacon.hidden = !unseen;
    beacon.textContent = unseen?.dataset.beacon ?? "";
  }

  beacon.addEventListener("click", () => unseen?.scrollIntoView({ behavior: "instant" }));
  for (const name of ["scroll", "app:shown"]) document.addEventListener(name, refresh);
  refresh();
}
