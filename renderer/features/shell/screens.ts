import { Library, Tags } from "lucide-react";
import { lazy } from "react";

/** The screens that belong to the whole workspace. The sidebar and the search list them. */
export const SCREENS = [
  {
    id: "libraries",
    title: "Libraries",
    icon: Library,
    Content: lazy(() => import("../libraries/LibrariesScreen.tsx")),
  },
  {
    id: "tags",
    title: "Tags and collections",
    icon: Tags,
    Content: lazy(() => import("../tags/TagsScreen.tsx")),
  },
];
