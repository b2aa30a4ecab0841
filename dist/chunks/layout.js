import{stripVTControlCharacters as e}from"node:util";import{t}from"./wrap-ansi.js";import{it as n}from"./commands.js";import{n as r}from"./screen.js";const i=t=>e(t).length;function a(e,n,r){let a=` `.repeat(i(n)),o=Math.max(e.width-a.length,20);return r.split(`
`).flatMap(e=>i(e)>o?t(e,o).split(`
`):e).map((e,t)=>((t===0?n:a)+e).trimEnd())}const o=(e,t)=>n(t.trim()).replaceAll(`	`,`  `).replace(/(?<!`)`([^`\n]+)`(?!`)/g,(t,n)=>e.colour?r(e,`cyan`,n):t);function s(e,t=1/0){let n=(e[0]??[]).map((t,n)=>Math.max(...e.map(e=>i(e[n]??``))));return e.map(e=>e.map((e,r)=>{let a=` `.repeat((n[r]??0)-i(e));return r>=t?a+e:e+a}).join(`  `).trimEnd())}const c=e=>e.filter(e=>e.length>0).map(e=>e.join(`
`)).join(`

`),l=(e,t,n)=>n.length>0?[r(e,`bold`,t),...n]:[];export{l as a,o as i,a as n,c as r,s as t};