import type { Messages } from "../en";
import accounts from "./accounts.json";
import common from "./common.json";
import dashboard from "./dashboard.json";
import estimate from "./estimate.json";
import events from "./events.json";
import lab from "./lab.json";
import report from "./report.json";
import sharing from "./sharing.json";
import structures from "./structures.json";
import tables from "./tables.json";
import uploads from "./uploads.json";

export const turkish: Messages = {
  common,
  dashboard,
  uploads,
  estimate,
  events,
  lab,
  tables,
  structures,
  accounts,
  sharing,
  report,
};
