// The practice page's form: draw a problem, check an answer, show the working.
import { button, element, labelled, say } from "./dom.js";
import { appendOutput } from "./outputs.js";

export function mountPractice(root, notebook) {
  const topics = root.dataset.topics.split(" ").map((name) => element("option", {}, name));
  const topic = element("select", {}, ...topics);
  const seed = element("input", { type: "number", min: 0, max: 1e15, required: true });
  const answer = element("input", { type: "text", autocomplete: "off", autocapitalize: "off" });
  const [statement, verdict, working] = ["statement", "verdict", "working"].map((name) =>
    element("div", { className: `cell_output nlp-${name}`, ariaLive: "polite" }),
  );
  let problem;
  // A JSON string is also a Python string, so what the reader typed stays text.
  const show = (area, expression) =>
    notebook.enqueue(() => {
      area.replaceChildren();
      const source = `from nlpnotes import practice\n${expression}`;
      return notebook.python.run(source, (output) => appendOutput(area, output));
    });
  const showWorking = button("Show the working", () => show(working, `${problem}.solution`));
  const check = element("button", {}, say("Check"));
  const reply = element(
    "form",
    { hidden: true },
    labelled("Your answer", answer),
    check,
    showWorking,
  );
  reply.onsubmit = (event) => {
    event.preventDefault();
    if (!answer.value.trim()) return;
    show(verdict, `${problem}.check(${JSON.stringify(answer.value)})`);
  };
  const draw = () => {
    if (!seed.reportValidity()) return;
    problem = `practice.problem(${JSON.stringify(topic.value)}, ${seed.valueAsNumber})`;
    [answer.value, reply.hidden] = ["", false];
    verdict.replaceChildren();
    working.replaceChildren();
    show(statement, problem);
  };
  const drawNew = () => {
    seed.value = Math.floor(Math.random() * 100000);
    draw();
  };
  [topic.onchange, seed.onchange] = [drawNew, draw];
  const choice = [
    labelled("Topic", topic),
    button("New problem", drawNew),
    labelled("Problem number", seed),
  ];
  root.append(
    element("div", { className: "nlp-choice" }, ...choice),
    statement,
    reply,
    verdict,
    working,
  );
}
