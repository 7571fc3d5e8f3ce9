// The OpenAPI, drawn for reading.
import { download, get } from "../../lib/api.js";
import { h, prose } from "../../lib/dom.js";
import { badge, button, card, facts, pageHead } from "../../lib/ui.js";

/** A schema as a type, in TypeScript's manner. `inside` names the models around it, as one may hold itself. */
function shape(schema = {}, models, inside = []) {
  const of = (part) => shape(part, models, inside);
  if (schema.$ref) {
    const name = schema.$ref.split("/").pop();
    return inside.includes(name) ? name : shape(models[name], models, [...inside, name]);
  }
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.anyOf) return schema.anyOf.map(of).join(" | ");
  if (schema.type === "array") return `[${schema.prefixItems?.map(of).join(", ") ?? `${of(schema.items)}, …`}]`;
  if (!schema.properties) return schema.format ?? schema.type ?? "any";
  const lines = Object.entries(schema.properties).map(([name, part]) => `\n${name}${schema.required?.includes(name) ? "" : "?"}: ${of(part)}`);
  return `{${lines.join("").replaceAll("\n", "\n  ")}\n}`;
}

function operation({ path, method, description, parameters = [], requestBody, responses }, models) {
  const body = ({ content = {} }) => Object.entries(content).map(([type, { schema }]) => h("pre", type.includes("json") ? shape(schema, models) : type));
  const [status, success] = Object.entries(responses)[0];
  return h(
    "li",
    h(
      "details.api-route",
      h("summary", badge(method.toUpperCase(), method === "get" ? "accent" : "warn"), h("span.mono", path), h("p.muted", prose(description))),
      facts([
        ...parameters.map((each) => [`${each.name} (${each.in})`, [h("span.mono", shape(each.schema, models)), " ", each.description]]),
        requestBody && ["Body", body(requestBody)],
        [`Gives ${status}`, body(success)],
      ]),
    ),
  );
}

export default async function mount(root) {
  const api = await get("/openapi.json");
  const all = Object.entries(api.paths).flatMap(([path, methods]) => Object.entries(methods).map(([method, rest]) => ({ path, method, ...rest })));
  const tagOf = (each) => each.tags?.[0] ?? "Other";
  const group = (tag) => card(tag, h("ul.list", all.filter((each) => tagOf(each) === tag).map((each) => operation(each, api.components.schemas))));
  root.append(
    pageHead("API", prose(api.info.description), button("openapi.json", () => download("openapi.json", api), { icon: "download" })),
    ...[...new Set(all.map(tagOf))].map(group),
  );
}
