import { byId } from "./dom.js";

const PATIENCE_MILLISECONDS = 4000;

const overdue = new Set();

/**
 * Warns while a request is overdue, and gives a function to call when it ends. The request is not
 * given up, since a suspended server will still act on it when it resumes.
 */
function watchRequest() {
  const tell = () => {
    byId("stalled").textContent = overdue.size
      ? "The server does not answer. Is ./run playground suspended? The page is waiting for it."
      : "";
  };
  const timer = setTimeout(() => {
    overdue.add(timer);
    tell();
  }, PATIENCE_MILLISECONDS);
  return () => {
    clearTimeout(timer);
    if (overdue.delete(timer)) tell();
  };
}

/** The server quotes what was typed as a terminal would. */
const withPlainQuotes = (message) => message.replace(/`(.*)`/, "“$1”");

/** Gets `name`, or posts `request` to it. Throws an Error whose message is fit for the page. */
export async function ask(name, request) {
  const options = request && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  };
  // A sort may take any time. The requests for its progress show whether the server is alive.
  const endWatch = name === "sort" ? null : watchRequest();
  let response;
  let answer;
  try {
    response = await fetch(`api/${name}`, options);
    answer = await response.json();
  } catch (cause) {
    throw new Error("The server does not answer. Is ./run playground still running?", { cause });
  } finally {
    endWatch?.();
  }
  if (!response.ok) throw new Error(withPlainQuotes(answer.error));
  return answer;
}
