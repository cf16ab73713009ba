// The card picker: 52 buttons that fill in the card field, and send it when it is full.
"use strict";

{
  const RANKS = { 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 9: 9, 10: 10, J: "Jack", Q: "Queen", K: "King", A: "Ace" };
  const SUITS = { S: "spades", D: "diamonds", C: "clubs", H: "hearts" };
  const field = () => document.getElementById("cards");
  const picked = () => field().value.toUpperCase().split(/[\s,]+/).filter(Boolean);

  const button = ([letter, suit], [rank, spoken]) =>
    `<button class="${suit}" data-code="${rank}${letter}" aria-label="${spoken} of ${suit}">${rank}</button>`;
  const suitRow = (suit) => `<div>${Object.entries(RANKS).map((rank) => button(suit, rank)).join("")}</div>`;

  function refresh() {
    const picker = document.querySelector(".picker[open]");
    if (!picker) return;
    if (picker.children.length === 1) picker.insertAdjacentHTML("beforeend", Object.entries(SUITS).map(suitRow).join(""));
    const unavailable = field().form.dataset.unavailable.split(" ");
    const chosen = picked();
    for (const card of picker.querySelectorAll("[data-code]")) {
      card.disabled = unavailable.includes(card.dataset.code);
      card.setAttribute("aria-pressed", chosen.includes(card.dataset.code));
    }
  }

  /** A full field has been refused, so a new card takes the place of a bad one, or else of the last. */
  function withRoom(cards, count) {
    if (cards.length < count) return cards;
    const open = [...document.querySelectorAll("[data-code]:enabled")].map((card) => card.dataset.code);
    return [...new Set(cards)].filter((code) => open.includes(code)).slice(0, count - 1);
  }

  document.addEventListener("click", ({ target, detail }) => {
    const { code } = target.dataset;
    if (!code || detail > 1) return;
    const count = Number(field().form.dataset.count);
    const cards = picked().includes(code) ? picked().filter((each) => each !== code) : [...withRoom(picked(), count), code];
    field().value = cards.join(" ");
    refresh();
    if (cards.length === count) inTurn(formRequest(field().form));
    else if (hasKeyboard && detail) field().focus();
  });
  for (const name of ["toggle", "input", "app:shown"]) document.addEventListener(name, refresh, true);
  refresh();
}
