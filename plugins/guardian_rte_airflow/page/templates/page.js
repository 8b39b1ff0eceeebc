// The page sits in a frame of Airflow's own origin, and follows its theme.
const host = window.parent.document.documentElement;
function followTheme() {
  const theme = ["dark", "light"].find((name) => host.classList.contains(name)) ?? localStorage.getItem("theme");
  document.documentElement.style.colorScheme = ["dark", "light"].includes(theme) ? theme : "";
}
followTheme();
new MutationObserver(followTheme).observe(host, { attributeFilter: ["class"] });

// The frame's sandbox forbids navigating the window, so Airflow's router is told instead.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a.airflow");
  if (link && window.parent !== window) {
    event.preventDefault();
    window.parent.history.pushState(null, "", link.href);
    window.parent.dispatchEvent(new PopStateEvent("popstate"));
  }
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  const button = form.querySelector("button");
  if (form.dataset.slow) button.textContent = form.dataset.slow;
  if (!form.dataset.trigger) return;
  event.preventDefault();
  button.disabled = true;
  const fields = Object.fromEntries(new FormData(form));
  try {
    if (fields.to < fields.from) throw new Error("The last day is before the first. Swap them.");
    const reply = await fetch(form.dataset.trigger, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ logical_date: null, conf: { ...fields, dry_run: "dry_run" in fields } }),
    });
    const answer = await reply.json();
    if (!reply.ok) throw new Error(`Airflow refused the run: ${JSON.stringify(answer.detail)}`);
    location.assign(`run?id=${encodeURIComponent(answer.dag_run_id)}`);
  } catch (error) {
    form.querySelector("output").textContent = error.message;
    button.disabled = false;
  }
});
