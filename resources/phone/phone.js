// Sends taps to the laptop, and swaps in the parts of the page that it sends back. It knows nothing of the game.
// It must run on iOS 12 and Chromium 69, so it keeps to the syntax of 2017.
"use strict";

// The laptop speaks at least every 2.5 seconds. These are in milliseconds.
const SILENCE = 6500, ATTEMPT = 2500, SLOWEST = 10000, PAUSE = 700, RESEND_FOR = 10000, DOUBLE_TAP = 300, MENTION = 5000;
// A second tap within this many pixels is in the same place.
const SAME_PLACE = 32;
const RESTARTED = "The laptop has started again. Every roll is safe. Tap again any stands that you had only picked.";
const WAITING = "Waiting for the laptop…", UNANSWERED = "Your tap went unanswered. Look in the log before you tap again.";

const part = (id) => document.getElementById(id);
const newId = () => Array.from(crypto.getRandomValues(new Uint8Array(8)), (n) => (n + 256).toString(16).slice(1)).join("");
const rest = (time) => new Promise((done) => setTimeout(done, time));

// A reloaded page goes on with its own shot. A browser that stores nothing starts afresh.
let phone = newId();
try {
  phone = sessionStorage.getItem("phone") || phone;
  sessionStorage.setItem("phone", phone);
} catch (refused) {}

let stream, watchdog, heardAt = Date.now(), connected = false, patience = ATTEMPT, started = "";
// How far each page was scrolled, and the half-typed text of each field, by their keys.
const scrolled = new Map(), drafts = new Map();
// A draft lapses when the stored text that it was an edit of changes.
const draftKey = (field) => `${field.form.dataset.key}\n${field.defaultValue}`;

// Changes only what differs, so that the focus, the scrolling and half-typed text survive.
function morph(old, fresh) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((node, place) => {
    const now = old.childNodes[place];
    if (!now) old.append(node);
    else if (now.isEqualNode(node)) return;
    else if (now.nodeType !== Node.ELEMENT_NODE || now.nodeName !== node.nodeName) now.replaceWith(node);
    else if (now.dataset.key !== node.dataset.key || now.nodeName === "use") now.replaceWith(node);
    else {
      const before = now.defaultValue;
      for (const name of now.getAttributeNames()) if (!node.hasAttribute(name)) now.removeAttribute(name);
      for (const { name, value } of node.attributes) if (now.getAttribute(name) !== value) now.setAttribute(name, value);
      if (now.nodeName === "INPUT" && now !== document.activeElement && before !== node.defaultValue) now.value = node.value;
      morph(now, node);
    }
  });
}

function pageKey() {
  const page = part("main").firstElementChild;
  return page && page.dataset.key;
}

function draw(parts) {
  const main = part("main"), sheet = part("sheet"), before = pageKey(), wasOpen = sheet.hasChildNodes();
  scrolled.set(before, main.scrollTop);
  for (const [id, html] of Object.entries(parts)) {
    const fresh = document.createElement("template");
    fresh.innerHTML = html.trim();
    morph(part(id), fresh.content);
  }
  const top = scrolled.get(pageKey()) || 0, slid = top - main.scrollTop;
  // A page that is scrolled to its end would slide down when it or the foot gets a little shorter.
  const holds = pageKey() === before && slid > 1 && slid < main.clientHeight / 2;
  if (holds) main.firstElementChild.style.minHeight = `${top + main.clientHeight}px`;
  if (holds || pageKey() !== before) main.scrollTop = top;
  for (const field of document.querySelectorAll("form[data-key] input")) {
    if (field.value === field.defaultValue && drafts.has(draftKey(field))) field.value = drafts.get(draftKey(field));
  }
  part("veil").hidden = !sheet.hasChildNodes();
  part("game").setAttribute("aria-hidden", sheet.hasChildNodes());
  if (sheet.hasChildNodes() && !wasOpen) sheet.focus();
}

function press(selector) {
  const button = document.querySelector(selector);
  if (button) send(button.dataset.offer);
  return Boolean(button);
}

function show(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
  part(id).hidden = !text;
}

// Shows words that need no answer, and takes them off the buttons beneath after a while.
function mention(text) {
  show("said", text);
  setTimeout(() => part("said").textContent === text && show("said", ""), MENTION);
}

function link(trouble) {
  connected = !trouble;
  show("lost", trouble);
  show("link", connected ? "● Connected" : "Not connected");
  document.body.classList.toggle("cut-off", !connected);
  if (!connected) part("veil").hidden = true;
}

function ask(address, options) {
  return Promise.race([fetch(address, options), rest(patience).then(() => Promise.reject(new Error("late")))]);
}

function hangUp() {
  clearTimeout(watchdog);
  if (stream) stream.close();
  stream = null;
}

function connect() {
  hangUp();
  // A browser allows only six connections to one host, so a page that is out of sight gives up its own.
  if (document.hidden) return;
  stream = new EventSource(`events?phone=${phone}`);
  stream.onerror = lose;
  stream.onmessage = (message) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(lose, SILENCE);
    heardAt = Date.now();
    link("");
    const parts = JSON.parse(message.data);
    if ((parts.main || parts.newest) && part("said").textContent === UNANSWERED) show("said", "");
    if (started && started !== message.lastEventId && part("tabs").hasChildNodes()) mention(RESTARTED);
    started = message.lastEventId;
    draw(parts);
  };
  watchdog = setTimeout(() => {
    // A slow network gets longer at each try.
    patience = Math.min(patience * 2, SLOWEST);
    lose();
  }, patience);
}

async function lose() {
  const refused = stream && stream.readyState === EventSource.CLOSED;
  hangUp();
  // An EventSource does not say why it was refused.
  const answer = refused && (await ask(`events?phone=${phone}`).catch(() => null));
  if (answer && answer.status === 404) {
    draw({ turn: "", banner: "", main: "", foot: "", newest: "", tabs: "", sheet: "" });
    show("said", "");
  }
  if (stream) return;
  const seconds = Math.round((Date.now() - heardAt) / 1000), since = seconds < 10 ? "" : ` over ${seconds - (seconds % 10)} seconds ago`;
  const why = answer && !answer.ok && (await answer.text().catch(() => ""));
  link(why || `Lost the laptop${since}. Trying again. Nothing you tap counts until it is back. If another battle has begun, scan its code.`);
  if (!stream) watchdog = setTimeout(connect, PAUSE);
}

// A tap keeps its id when it is sent again, so it counts once.
async function deliver(tap) {
  const body = JSON.stringify(tap), until = Date.now() + RESEND_FOR, slow = setTimeout(() => show("said", WAITING), PAUSE);
  let said = null;
  for (let attempt = 0; said === null && Date.now() < until; attempt++) {
    try {
      const answer = await ask("tap", { method: "POST", body });
      said = attempt && !answer.ok ? UNANSWERED : await answer.text();
    } catch (lost) {
      await rest(PAUSE);
    }
  }
  clearTimeout(slow);
  show("said", said === null ? UNANSWERED : said);
  return said !== null;
}

// Taps go one at a time, in the order that they were made. Those behind one that was lost are dropped.
const queue = [];
async function send(offer, text = "", live = false) {
  if (!connected || queue.push({ phone, tap: newId(), offer, text, live }) > 1) return;
  while (queue.length) queue.splice(0, (await deliver(queue[0])) ? 1 : queue.length);
}

let last = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
function isSecondHalf(event, button) {
  const near = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < SAME_PLACE;
  // A key's click has no place.
  const placed = event.clientX || event.clientY, counts = button && "counts" in button.dataset && button === last.button;
  return placed && near && !counts && event.timeStamp - last.timeStamp < DOUBLE_TAP;
}
document.body.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-offer]");
  // The second half of a double tap would land on whatever has come up since.
  if (isSecondHalf(event, button)) return event.preventDefault();
  if (event.target === part("said")) show("said", "");
  if (event.target === part("veil")) press("#sheet .close");
  last = { timeStamp: event.timeStamp, clientX: event.clientX, clientY: event.clientY, button };
  if (!button) return;
  if (!history.state) history.pushState("playing", "");
  send(button.dataset.offer);
});
document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target, field = form.querySelector("input");
  send(form.dataset.offer, field.value);
  if (!("live" in form.dataset) && !field.defaultValue) field.value = "";
  drafts.delete(draftKey(field));
  field.blur();
});
document.addEventListener("input", ({ target }) => {
  if (!target.form) return;
  if ("live" in target.form.dataset) send(target.form.dataset.offer, target.value, true);
  else drafts.set(draftKey(target), target.value);
});
document.addEventListener("change", async ({ target }) => {
  if (target.type !== "file" || !target.files.length) return;
  const file = target.files[0], most = Number(target.dataset.most), upload = new XMLHttpRequest();
  const refuse = (why) => show("said", `The photograph is not saved. ${why}`);
  if (file.size > most) return refuse(`It is larger than the limit of ${most / 1e6} MB.`);
  const asked = await ask(`photograph?ask&phone=${phone}`, { method: "POST" }).catch(() => null);
  if (asked && !asked.ok) return refuse(await asked.text());
  upload.upload.onprogress = (sent) => show("said", `Sending the photograph: ${Math.floor((100 * sent.loaded) / (file.size || 1))}%`);
  upload.onload = () => (upload.status === 200 ? mention(upload.responseText) : refuse(upload.responseText));
  upload.onerror = () => show("said", "The upload was cut off. Send the photograph again: it cannot be added twice.");
  // The same file can then be chosen again.
  upload.onloadend = () => (target.value = "");
  upload.open("POST", `photograph?phone=${phone}`);
  show("said", "Sending the photograph: 0%");
  upload.send(file);
});
document.addEventListener("keydown", (event) => event.key === "Escape" && press("#sheet .close"));
// The browser's Back closes a menu, a page or an aim. It leaves the site only when there is none.
window.addEventListener("popstate", () => {
  if (press("#sheet .close") || press("[aria-label=Leave] button, .firer > button[data-offer]")) history.pushState("playing", "");
  else history.back();
});
if (part("old").hidden) {
  // iOS leaves a dead connection looking open.
  document.addEventListener("visibilitychange", connect);
  window.addEventListener("online", connect);
  connect();
}
