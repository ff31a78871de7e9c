// Keeps what the GM has typed and not saved, for as long as the tab is open.
const kept = JSON.parse(sessionStorage.getItem(document.body.dataset.kept) || "{}");
const save = () => sessionStorage.setItem(document.body.dataset.kept, JSON.stringify(kept));

const done = document.querySelector(".answer:not(.refused)");
for (const [key, one] of Object.entries(kept)) {
  if (one.sent && done) delete kept[key];
  one.sent = false;
}
save();
if (new URLSearchParams(location.search).has("answer")) history.replaceState(null, "", location.pathname);

for (const form of document.querySelectorAll("form[method=post]")) {
  const keys = [];
  for (const box of form.querySelectorAll("label > :is(textarea, input[type=text])")) {
    const key = [location.pathname, form.getAttribute("action"), box.name].join(" ");
    keys.push(key);
    if (kept[key]?.text === box.defaultValue && !document.querySelector(".refused")) delete kept[key];
    if (kept[key] && kept[key].text !== box.value) restore(box, key);
    box.addEventListener("input", () => {
      if (box.value === box.defaultValue) delete kept[key];
      else kept[key] = { text: box.value, printed: form.dataset.printed };
      save();
    });
  }
  form.addEventListener("submit", () => {
    for (const key of keys) if (kept[key]) kept[key].sent = true;
    save();
    const unsaved = Object.values(kept).map((one) => one.printed).filter(Boolean);
    if (form.elements.unsaved) form.elements.unsaved.value = unsaved.join(", or your ");
  });
}

function restore(box, key) {
  const note = document.createElement("p"), discard = document.createElement("button");
  box.value = kept[key].text;
  box.closest("details")?.setAttribute("open", "");
  note.className = "unsaved";
  note.append("Not saved yet. ", discard);
  Object.assign(discard, { type: "button", textContent: "Discard it" });
  discard.addEventListener("click", () => {
    box.value = box.defaultValue;
    delete kept[key];
    save();
    note.remove();
  });
  box.parentElement.after(note);
}
