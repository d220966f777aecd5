// Requests to the studio, with this launch's token.

const given = new URLSearchParams(location.search).get("token");
if (given) {
  localStorage.setItem("token", given);
  history.replaceState(null, "", `/${location.hash}`);
}
// Read once: a page from an earlier launch may name another model, so it must stop working.
const token = localStorage.getItem("token");

export class Problem extends Error {
  constructor({ message, detail = "" }) {
    super(message);
    this.detail = detail;
  }
}

export async function request(method, path, body, options = {}) {
  const headers = { Authorization: `Bearer ${token}` };
  if (body && !(body instanceof Blob)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(`/api/${path}`, { method, headers, body, ...options }).catch(() => {
    throw new Problem({ message: "The studio is not running. Start it again: your work is kept." });
  });
  if (response.status === 413) throw new Problem({ message: "That is too much text. Shorten it." });
  if (!response.ok) throw new Problem(await response.json());
  return response;
}

export const api = async (method, path, body) => (await request(method, path, body)).json();
export const runPath = (name) => `runs/${encodeURIComponent(name)}`;
