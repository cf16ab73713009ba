// Loaded before the page is drawn, so that the chosen theme never flashes.
document.documentElement.dataset.bsTheme = localStorage.theme || "dark";

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-theme-switch]")) return;
  const { dataset } = document.documentElement;
  localStorage.theme = dataset.bsTheme = dataset.bsTheme === "dark" ? "light" : "dark";
});
