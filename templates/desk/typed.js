// Keeps what the GM has typed in a form and not saved. A form with a long text is kept in the
// browser, and so outlives the tab and the desk. Any other is kept while the tab is open.
// No key holds the link's secret, which changes at each start.
const { game, month, done } = document.body.dataset;
const thisMonth = `${game} ${month} `, anyMonth = `${game} any month `;

// `done` names the form that the desk has just carried out.
if (done) {
  for (const storage of [localStorage, sessionStorage]) {
    storage.removeItem(thisMonth + done);
    storage.removeItem(anyMonth + done);
  }
}
if (new URLSearchParams(location.search).has("answer")) history.replaceState(null, "", location.pathname);

const isTick = (box) => box.type === "checkbox";
const shown = (box) => (isTick(box) ? box.checked : box.value);
const saved = (box) => (isTick(box) ? box.defaultChecked : box.defaultValue);

for (const form of document.querySelectorAll("form[method=post]")) {
  if (form.querySelector("label > :is(textarea, input[type=text])")) keep(form);
  if (form.elements.unsaved) {
    form.addEventListener("submit", () => (form.elements.unsaved.value = unsavedWords().join(", or your ")));
  }
}

// What is kept is `typed`, the boxes that he changed, and `was`, what every box held before that.
function keep(form) {
  const boxes = [...form.querySelectorAll("label > :is(textarea, input[type=text], input[type=checkbox])")];
  const storage = form.querySelector("textarea") || form.dataset.printed ? localStorage : sessionStorage;
  const key = ("anyMonth" in form.dataset ? anyMonth : thisMonth) + form.elements.form_id.value;
  const valuesOf = (some, read) => Object.fromEntries(some.map((box) => [box.name, read(box)]));
  const kept = JSON.parse(storage.getItem(key));
  // A refused form comes back filled in, so the page does not say what is saved.
  const refilled = "refilled" in form.dataset;
  const was = refilled && kept ? kept.was : valuesOf(boxes, saved);
  let note;

  function remember() {
    const changed = boxes.filter((box) => shown(box) !== was[box.name]);
    if (!changed.length) return storage.removeItem(key);
    storage.setItem(key, JSON.stringify({ typed: valuesOf(changed, shown), was, printed: form.dataset.printed }));
  }

  function discard() {
    form.reset();
    storage.removeItem(key);
    note.remove();
  }

  function bringBack() {
    for (const box of unsaved) box[isTick(box) ? "checked" : "value"] = kept.typed[box.name];
    remember();
    say("Not saved yet.", { "Discard it": discard });
  }

  function say(text, buttons) {
    note?.remove();
    note = Object.assign(document.createElement("p"), { className: "unsaved", textContent: text });
    for (const [textContent, onclick] of Object.entries(buttons)) {
      note.append(" ", Object.assign(document.createElement("button"), { type: "button", textContent, onclick }));
    }
    unsaved.at(-1).parentElement.after(note);
    form.closest("details")?.setAttribute("open", "");
  }

  form.addEventListener("input", remember);
  if (!kept || refilled) return;
  const unsaved = boxes.filter((box) => box.name in kept.typed && kept.typed[box.name] !== saved(box));
  if (!unsaved.length) {
    storage.removeItem(key);
  } else if (unsaved.every((box) => kept.was[box.name] === saved(box))) {
    bringBack();
  } else {
    // Something newer has been saved, as by mail. It stands, and Approve has nothing to ask.
    storage.setItem(key, JSON.stringify({ ...kept, printed: undefined }));
    say("This has changed since you typed words here that were never saved.", {
      "Bring them back": bringBack,
      "Discard them": discard,
    });
  }
}

// The names of the words for this month's paper that are typed and not saved.
function unsavedWords() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(thisMonth));
  return keys.map((key) => JSON.parse(localStorage.getItem(key)).printed).filter(Boolean);
}
