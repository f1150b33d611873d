import { z } from "zod";
import { METHODS } from "./methods";
import type { Access, RouteHandler, RouteSpec } from "./route";

export interface RouteFile {
  /** Such as /api/events/[eventId]. */
  folder: string;
  handlers: Partial<Record<string, RouteHandler>>;
}

type JsonSchema = z.core.JSONSchema.BaseSchema;

const WHO_MAY: Record<Access, string> = {
  anyone: "Needs no account.",
  link: "Needs no account, but the token of a public link.",
  viewer: "For viewers, analysts and admins.",
  analyst: "For analysts and admins.",
  admin: "For admins.",
};

const COMPONENTS = {
  securitySchemes: {
    apiToken: { type: "http", scheme: "bearer", description: "Made on the Account page." },
    session: {
      type: "apiKey",
      in: "cookie",
      name: "aftermap-*.session_token",
      description: "Set by POST /api/session. The middle of its name differs by installation.",
    },
  },
  responses: {
    Refusal: {
      description: "Why the request was refused.",
      content: {
        "application/json": {
          schema: { type: "object", properties: { error: { type: "string" } }, required: ["error"] },
        },
      },
    },
  },
};

/** Of what a caller sends, before defaults and transforms. */
function schemaOf(validator: z.ZodType): JsonSchema {
  const { $schema: _, ...schema } = z.toJSONSchema(validator, { io: "input", unrepresentable: "any" });
  return schema;
}

function parameters(validator: z.ZodType | undefined, place: "path" | "query"): object[] {
  const { properties = {}, required = [] } = validator ? schemaOf(validator) : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: place === "path" || required.includes(name),
    schema,
  }));
}

function requestBody({ body, takesFile }: RouteSpec): object | undefined {
  if (body) return { required: true, content: { "application/json": { schema: schemaOf(body) } } };
  return takesFile ? { required: true, content: { "application/octet-stream": {} } } : undefined;
}

function operation(method: string, folder: string, spec: RouteSpec): object {
  const words = folder.split("/").slice(2);
  const needsAccount = spec.access !== "anyone" && spec.access !== "link";
  return {
    operationId: [method.toLowerCase(), ...words]
      .join("_")
      .replaceAll("[", "by_")
      .replace(/\]/g, "")
      .replace(/\W/g, "_"),
    tags: [words[0]],
    summary: spec.summary,
    description: WHO_MAY[spec.access],
    "x-access": spec.access,
    security: needsAccount ? [...(spec.refusesApiTokens ? [] : [{ apiToken: [] }]), { session: [] }] : [],
    parameters: [...parameters(spec.path, "path"), ...parameters(spec.query, "query")],
    requestBody: requestBody(spec),
    responses: {
      200: { description: "Done.", content: { [spec.produces ?? "application/json"]: {} } },
      "4XX": { $ref: "#/components/responses/Refusal" },
    },
  };
}

export function describeApi(files: RouteFile[], version: string): object {
  const paths = files.map(({ folder, handlers }) => [
    folder.replaceAll("[", "{").replaceAll("]", "}"),
    Object.fromEntries(
      METHODS.flatMap((method) => {
        const spec = handlers[method]?.spec;
        return spec ? [[method.toLowerCase(), operation(method, folder, spec)]] : [];
      }),
    ),
  ]);
  return {
    openapi: "3.1.0",
    info: { title: "Aftermap", version, description: "The API behind the pages." },
    paths: Object.fromEntries(paths),
    components: COMPONENTS,
  };
}
