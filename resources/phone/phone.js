// Sends taps to the laptop, and swaps in the parts of the page that it sends back. It knows nothing of the game.
"use strict";

// The laptop speaks at least every 2.5 seconds. These are in milliseconds.
const SILENCE = 6500, ATTEMPT = 2500, PAUSE = 700, RESEND_FOR = 6000, DOUBLE_TAP = 300;

const part = (id) => document.getElementById(id);
const newId = () => Array.from(crypto.getRandomValues(new Uint8Array(8)), (n) => (n + 256).toString(16).slice(1)).join("");
const rest = (time) => new Promise((done) => setTimeout(done, time));

// A reloaded page goes on with its own shot. A browser that stores nothing starts afresh.
let phone = newId();
try {
  phone = sessionStorage.phone ||= phone;
} catch {}

let stream, watchdog, heardAt = Date.now(), connected = false;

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

function draw(parts) {
  const main = part("main"), sheet = part("sheet"), page = main.firstElementChild;
  for (const [id, html] of Object.entries(parts)) {
    const fresh = document.createElement("template");
    fresh.innerHTML = html.trim();
    morph(part(id), fresh.content);
  }
  if (main.firstElementChild !== page) main.scrollTop = 0;
  if (!sheet.hasChildNodes()) sheet.close();
  else if (!sheet.open) sheet.showModal();
}

function show(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
  part(id).hidden = !text;
}

function link(trouble) {
  connected = !trouble;
  show("lost", trouble);
  show("link", connected ? "● Connected" : "Not connected");
  part("game").inert = !connected;
  if (!connected) part("sheet").close();
}

function ask(address, options) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), ATTEMPT);
  return fetch(address, { ...options, signal: limit.signal });
}

function hangUp() {
  clearTimeout(watchdog);
  stream?.close();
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
    draw(JSON.parse(message.data));
  };
  watchdog = setTimeout(lose, ATTEMPT);
}

async function lose() {
  const refused = stream?.readyState === EventSource.CLOSED;
  hangUp();
  // An EventSource does not say why it was refused.
  const answer = refused && (await ask(`events?phone=${phone}`).catch(() => null));
  if (answer && answer.status === 404) {
    draw({ turn: "", banner: "", main: "", newest: "", tabs: "", sheet: "" });
    show("said", "");
  }
  if (stream) return;
  const seconds = Math.round((Date.now() - heardAt) / 1000), since = seconds < 10 ? "" : ` over ${seconds - (seconds % 10)} seconds ago`;
  const why = answer && !answer.ok && (await answer.text().catch(() => ""));
  link(why || `Lost the laptop${since}. Trying again. Nothing you tap counts until it is back.`);
  if (!stream) watchdog = setTimeout(connect, PAUSE);
}

// A tap keeps its id when it is sent again, so it counts once.
async function deliver(tap) {
  const body = JSON.stringify(tap), until = Date.now() + RESEND_FOR;
  for (let attempt = 0; Date.now() < until; attempt++) {
    try {
      const answer = await ask("tap", { method: "POST", body }), said = await answer.text();
      show("said", attempt && !answer.ok ? "Your tap went unanswered. Look in the log before you tap again." : said);
      return true;
    } catch {
      await rest(PAUSE);
    }
  }
  show("said", "Your tap went unanswered. Look in the log before you tap again.");
  return false;
}

// Taps go one at a time, in the order that they were made. Those behind one that was lost are dropped.
const queue = [];
async function send(offer, text = "", live = false) {
  if (!connected || queue.push({ phone, tap: newId(), offer, text, live }) > 1) return;
  while (queue.length) queue.splice(0, (await deliver(queue[0])) ? 1 : queue.length);
}

let tappedAt = 0;
document.addEventListener("click", (event) => {
  const sheet = part("sheet"), box = sheet.getBoundingClientRect();
  if (event.target === part("said")) show("said", "");
  if (event.target === sheet && event.clientY < box.top) return sheet.querySelector(".close")?.click();
  const button = event.target.closest("button[data-offer]");
  // The second half of a double tap would land on whatever has come up since.
  if (!button || (event.detail > 1 && event.timeStamp - tappedAt < DOUBLE_TAP)) return;
  tappedAt = event.timeStamp;
  send(button.dataset.offer);
});
document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target, field = form.querySelector("input");
  send(form.dataset.offer, field.value);
  if (!("live" in form.dataset) && !field.defaultValue) field.value = "";
  field.blur();
});
document.addEventListener("input", ({ target }) => {
  if ("live" in target.form.dataset) send(target.form.dataset.offer, target.value, true);
});
part("sheet").addEventListener("cancel", (event) => {
  event.preventDefault();
  part("sheet").querySelector(".close")?.click();
});
// iOS leaves a dead connection looking open.
document.addEventListener("visibilitychange", connect);
window.addEventListener("online", connect);
connect();
