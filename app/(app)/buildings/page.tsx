export { BuildingsScreen as default } from "@/components/buildings/BuildingsScreen";
