import { z } from "zod";
import { download } from "@/lib/server/http/responses";
import { route } from "@/lib/server/http/route";
import { OUTPUT_FORMATS, outputPath } from "@/lib/server/tables/requests";

export const GET = route(
  {
    summary: "Download a table's latest predictions or priority list",
    access: "viewer",
    path: outputPath,
    query: z.object({ format: z.enum(OUTPUT_FORMATS).default("csv") }),
    produces: "application/octet-stream",
  },
  async ({ path, query, services }) => {
    const { bytes, fileName } = await services.tables.download(path.tableId, path.step, query.format);
    return download(bytes, fileName);
  },
);
