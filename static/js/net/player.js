// Which player this browser is signed in as. It can change while a page is open, so replies say, in `Harp-Player`.

/** The player's id, then those of any players who were merged into them. With no player, it holds one empty id. */
let ids = (document.body.dataset.player ?? "").split(" ");
let ofPage = ids[0];

/** The player whose things this page shows, and so whose edits it makes. */
export function pagePlayer() {
  return ofPage;
}

export function signedIn() {
  return ids;
}

/**
 * Whether this player is the one signed in. An empty id is a newcomer's, who becomes whoever first saves something.
 * @param {string} id
 */
export function isSignedIn(id) {
  return ids.includes(id) || (id === "" && !ids[0].startsWith("child-"));
}

/**
 * Takes note of who a reply was for. Returns whether the page's player has been signed out.
 * @param {{status: number, headers: Headers}} response
 */
export function checkPlayer({ status, headers }) {
  ids = headers.get("Harp-Player")?.split(" ") ?? ids;
  const isSignedOut = !isSignedIn(ofPage);
  if (status === 200) ofPage = ids[0];
  return isSignedOut;
}
