"use client";
import dynamic from "next/dynamic";

/** The figures appear first, while the map's large script is still on its way. */
export const LazyMap = dynamic(() => import("./MapCanvas").then(({ MapCanvas }) => MapCanvas), { ssr: false });
