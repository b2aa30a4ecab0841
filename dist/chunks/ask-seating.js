import{createInterface as e}from"node:readline";import{y as t}from"./request.js";import{I as n}from"./commands.js";async function r(r){let i=Math.max(...r.map(({seat:e})=>e.name.length)),a=r.map(({seat:e,evidence:n})=>`  ${e.name.padEnd(i)}  ${t(e)} (${n})`);n(`Quorum found these reviewers:

${a.join(`
`)}

For another panel, press Ctrl-C and pass --reviewer.`);let o=e({input:process.stdin,terminal:!1});process.stderr.write(`Send your code to them for review, now and from now on? [Y/n] `);try{for await(let e of o){if(/^(y|yes)?$/i.test(e.trim()))return!0;if(/^no?$/i.test(e.trim()))return!1;process.stderr.write(`Please answer y or n: `)}n(``);return}finally{o.close()}}export{r as askSeating};