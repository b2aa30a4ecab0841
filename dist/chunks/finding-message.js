import{n as e,t}from"./support.js";function n(n,r){let{title:i,description:a,impact:o}=n,s=[i,a===i?``:a,o&&`Impact: ${o}`,...e(n).map(e=>`Also: ${e}`)],c=t(n).replace(/^./,e=>e.toUpperCase());return[...s,`${c}.`].flatMap(e=>e?.trim()?r(e):[]).join(`

`)}export{n as t};