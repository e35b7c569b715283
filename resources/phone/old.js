// Tells a browser that is too old, in syntax that any browser reads. Array.prototype.flat came with iOS 12 and Chromium 69.
if (!Array.prototype.flat || !window.EventSource) {
  document.getElementById("old").removeAttribute("hidden");
  document.getElementById("link").innerHTML = "";
}
