"""Ways in which the API's replies may reach a page. Whatever a user does must end the same under each."""

import json

# The delays, in milliseconds, go round call by call.
REPLIES = {
    "prompt": None,
    "delayed": {"delays": [150]},
    "reordered": {"delays": [320, 160, 0]},
    "failed": {"delays": [0], "failsFirst": True},
}

_SCRIPT = """({ delays, failsFirst }) => {
  const [send, failed] = [window.fetch, new Set()];
  let calls = 0;
  window.fetch = async (url, options) => {
    if (options?.method !== "POST") return send(url, options);
    const [call, delay] = [url + options.body, delays[calls++ % delays.length]];
    if (failsFirst && !failed.delete(call)) {
      failed.add(call);
      throw new TypeError("Failed to fetch");
    }
    const reply = await send(url, options);
    await new Promise((resolve) => setTimeout(resolve, delay));
    return reply;
  };
  const retry = () => document.querySelector("#failure:not([hidden]) #try-again")?.click();
  if (failsFirst) setInterval(retry, 60);
}"""


def disturb(page, kind):
    """Under "failed", each call fails once, and "Try again" is pressed soon after the page offers it."""
    if REPLIES[kind]:
        page.add_init_script(f"({_SCRIPT})({json.dumps(REPLIES[kind])})")
