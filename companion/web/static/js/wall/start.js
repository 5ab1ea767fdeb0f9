import { loadLanguage } from "../ui/language.js";

// Modules word their labels as they load, so the language comes first.
loadLanguage().then(() => import("./screen.js"));
