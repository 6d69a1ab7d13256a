// Shows only the cards that have every word in the search box.
const box = document.getElementById("search");
const cards = [...document.querySelectorAll(".cards li")];
const texts = cards.map((card) => `${card.textContent} ${card.dataset.words}`.toLowerCase());

function search() {
  const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
  cards.forEach((card, place) => (card.hidden = !words.every((word) => texts[place].includes(word))));
  const count = cards.filter((card) => !card.hidden).length;
  document.getElementById("found").textContent = words.length ? `${count} of ${cards.length} found` : "";
}

box.addEventListener("input", search);
// A browser puts the last search back when its visitor returns.
addEventListener("pageshow", () => setTimeout(search));
