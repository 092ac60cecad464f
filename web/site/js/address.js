// The state of a view is kept after the # of the address, which a browser never sends to a server.

export function readAddress() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * Whether a key such as `misere` is there, and does not say no.
 * @param {URLSearchParams} address
 * @param {string} key
 */
export function isOn(address, key) {
  return !["0", "false", "no", "off"].includes(address.get(key)?.toLowerCase() ?? "0");
}

/** @param {Record<string, string>} entries */
export function addressOf(entries) {
  return `#${new URLSearchParams(entries)}`;
}

/** @param {Record<string, string>} entries */
export function writeAddress(entries) {
  const address = addressOf(entries);
  if (address !== location.hash) history.replaceState(history.state, "", address);
}

/** Leaves the present address in the browser's history, before something takes the place of the user's work. */
export function putAside() {
  history.pushState({ replacesWork: true }, "", location.hash);
}

/** Whether going back brings back work that was put aside. */
export function hasWorkAside() {
  return history.state?.replacesWork === true;
}
