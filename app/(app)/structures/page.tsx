export { StructuresScreen as default } from "@/components/structures/StructuresScreen";
