import { serve } from "@/lib/threads/crew";
import { shapJob } from "./tree-shap";

serve(shapJob);
