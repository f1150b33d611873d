export { ScreeningForm as default } from "@/components/buildings/ScreeningForm";
