import{n as e,r as t}from"./log-text.js";import{i as n,r}from"./output.js";const i=n=>t(e(n));function a(e){let t=process.stderr.isTTY?process.stderr.columns:0;return t?e.replace(RegExp(`(?<=^| )(?=.{${t+1}})(.{1,${t}}) `,`gm`),`$1
`):e}const o=e=>r(a(i(e))),s=e=>n(e.map(i).join(`
`));export{o as n,s as r,a as t};