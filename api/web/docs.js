const dark = matchMedia("(prefers-color-scheme: dark)").matches;
const viewer = document.querySelector("rapi-doc");
viewer.setAttribute("theme", dark ? "dark" : "light");
viewer.setAttribute("primary-color", dark ? "#74a7ff" : "#1f5fd6");
viewer.setAttribute("nav-bg-color", dark ? "#181b22" : "#f4f5f7");
