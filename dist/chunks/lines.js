import{n as e,r as t}from"./log-text.js";import{i as n,r}from"./output.js";const i=n=>t(e(n)),a=e=>r(i(e)),o=e=>n(e.map(i).join(`
`));export{o as n,a as t};