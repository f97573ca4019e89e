// Replace the TeX that Sphinx left in each HTML file with SVG. Bad TeX fails the build.
import { readFileSync, writeFileSync } from "node:fs";
import mathjax from "mathjax";

const MathJax = await mathjax.init({
  loader: { load: ["input/tex-full", "output/svg"] },
  tex: {
    packages: { "[-]": ["noundefined", "noerrors"] },
    formatError: (_, error) => {
      throw new Error(error.message);
    },
  },
  svg: { fontCache: "global" },
});
const { adaptor, output } = MathJax.startup;
const FORMULA = /<(span|div) class="math notranslate nohighlight">\s*\\[([](.*?)\\[)\]]\s*<\/\1>/gs;
const ENTITIES = { lt: "<", gt: ">", amp: "&", quot: '"', "#39": "'", "#64": "@" };

function typeset(_, tag, escaped) {
  const tex = escaped.replace(/&(lt|gt|amp|quot|#39|#64);/g, (_, name) => ENTITIES[name]);
  const display = tag === "div";
  try {
    const svg = adaptor.outerHTML(MathJax.tex2svg(tex, { display }));
    const hidden = svg.replace("<svg ", '<svg aria-hidden="true" ');
    const label = `role="math" aria-label="${escaped.trim()}"${display ? ' tabindex="0"' : ""}`;
    return `<${tag} class="math" ${label}>${hidden}</${tag}>`;
  } catch (error) {
    throw new Error(`${error.message} in ${tex}`);
  }
}

for (const file of process.argv.slice(2)) {
  output.clearFontCache();
  const page = readFileSync(file, "utf8");
  const done = page.replace(FORMULA, typeset);
  if (done === page) continue;
  const glyphs = `<svg style="display:none">${adaptor.outerHTML(output.fontCache.getCache())}</svg>`;
  const style = adaptor.outerHTML(MathJax.svgStylesheet());
  writeFileSync(
    file,
    done.replace("</head>", `${style}</head>`).replace("</body>", `${glyphs}</body>`),
  );
}
