import { serve } from "@/lib/threads/crew";
import { predictionJob } from "./predict-trees";

serve(predictionJob);
