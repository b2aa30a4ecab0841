import{t as e}from"./support.js";function t(t,n){let{title:r,description:i,impact:a}=t,o=[r,i===r?``:i,a&&`Impact: ${a}`],s=e(t).replace(/^./,e=>e.toUpperCase());return[...o,`${s}.`].flatMap(e=>e?.trim()?n(e):[]).join(`

`)}export{t};