import{existsSync as e}from"node:fs";import{mkdir as t,writeFile as n}from"node:fs/promises";import{dirname as r,join as i}from"node:path";import{createInterface as a}from"node:readline";import{A as o,X as s,nt as c,rt as l,s as u,tt as d}from"./git.js";import{$ as f,E as p,F as m,L as h,O as g,S as _,x as v}from"./commands.js";import{c as y,u as b}from"./request.js";const x=e=>`\${{ ${e} }}`,S=(e,t=e)=>`          ${e}: ${x(`secrets.${t}`)} # zizmor: ignore[secrets-outside-env]`,C=`      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false`,w=/^(?:(?<repository>\w[\w-]*\/[\w.-]+)@(?<ref>\w[\w./-]*)|\.(?:\/[\w.-]+)+)$/;function T(e){let t=w.exec(e);if(t)return{uses:e,...t.groups};throw new c(`\`--uses\` cannot be "${e}".`,"Write `OWNER/REPO@REF` for a copy of Quorum on GitHub, or `./FOLDER` for one in this repository.")}function E({uses:e,ref:t}){let n=t!==void 0&&!/^[0-9a-f]{40}$/.test(t);return`${e===`quorum-review/quorum@v0`?"      # Not published yet: this cannot run until it names your own copy. See `quorum init --help`.\n":``}      - uses: ${e}${n?` # zizmor: ignore[unpinned-uses]`:``}`}const D=({kind:e,variable:t})=>`${t?`
          ${t}: ${x(`vars.${t}`)}`:``}
        with:
          provider: ${e}
          model: ${x(`vars.QUORUM_MODEL`)}`,O=(e,{keys:t,named:n})=>`name: Quorum review

on:
  pull_request:
    types: [opened, synchronize, reopened]

permissions: {}

# A new push ends the review of the one before.
concurrency:
  group: quorum-${x(`github.event.pull_request.number`)}
  cancel-in-progress: true

jobs:
  review:
    name: Review
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read # with \`write\`, Quorum also resolves the threads of fixed findings
      pull-requests: write # the review and its summary
    steps:
${C}
${E(e)}
        env:
${t.map(e=>S(e)).join(`
`)}${n?D(n):``}
`,k=`.quorum-release`,A=({repository:e,ref:t})=>`
      # The command comes from the same release as the action below, and needs no install.
${C}
          repository: ${e}
          ref: ${JSON.stringify(t)}
          path: ${k}`,j=(e,t=`main`)=>`name: Quorum push review

on:
  push:
    branches: [${JSON.stringify(t.replace(/[+!]/g,`\\$&`))}]

permissions: {}

jobs:
  commits:
    name: List the commits
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
    outputs:
      commits: ${x(`steps.list.outputs.commits`)}
    steps:
${C}
          fetch-depth: 0${e.repository?A(e):``}
      - id: list
        env:
          GITHUB_TOKEN: ${x(`github.token`)}
        run: |
          commits=$(node ${e.repository?k:e.uses}/dist/quorum.cjs commits)
          echo "commits=$commits" >> "$GITHUB_OUTPUT"

  review:
    name: Review ${x(`matrix.commit.sha`)}
    needs: commits
    if: needs.commits.outputs.commits != '[]'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: write # the branch of a draft fix
      issues: write # the issue of a faulty commit
      pull-requests: write # the draft fix
    # Two runs for one commit could each open its issue.
    concurrency: quorum-${x(`matrix.commit.sha`)}
    strategy:
      fail-fast: false
      max-parallel: 5
      matrix:
        commit: ${x(`fromJSON(needs.commits.outputs.commits)`)}
    steps:
${C}
${E(e)}
        with:
          commit-sha: ${x(`matrix.commit.sha`)}
          # A reviewer whose secret is not set is skipped. A draft fix needs two that agree.
${S(`anthropic-api-key`,`ANTHROPIC_API_KEY`)}
${S(`openai-api-key`,`OPENAI_API_KEY`)}
${S(`gemini-api-key`,`GEMINI_API_KEY`)}
`,M=[`anthropic`,`openai`,`gemini`];async function N(a){let{push:o=!1,force:s=!1,uses:d=`quorum-review/quorum@v0`}=a,p=T(d),g=await u(process.cwd(),process.env),_=`.github/workflows/${o?`commit-review`:`code-review`}.yml`,v=o?j(p,await R(g)):O(p,await L(g)),y=i(g.root,_),b=`quorum init ${o?`--push `:``}--force`,x=P(p,g,b),S=e(y);if(S&&(await f(y))?.replaceAll(`\r
`,`
`)===v)return h(`${_} is up to date.${x?`
${x}`:``}`);if(S&&!s&&!(m()&&await z(`${_} exists. Overwrite it? [y/N] `)))throw new c(`${_} exists, and was left as it is.`,`To overwrite it, run \`${b}${a.uses?` --uses ${d}`:``}\`.`);try{await t(r(y),{recursive:!0}),await n(y,v)}catch(e){throw new c(`Cannot write ${_}: ${l(e)}.`,`Make its folder writable.`)}let C=F(v,o).map((e,t)=>`  ${t+1}. ${e}`);await h([`Wrote ${_}.`,...x?[x]:[],`Next:`,...C].join(`
`))}function P({uses:t,repository:n},r,a){if(t===`quorum-review/quorum@v0`)return`It cannot run yet: ${t} is not published, and whoever took that name would get your keys.
Push a copy of Quorum's repository to GitHub, then run \`${a} --uses OWNER/REPO@COMMIT\`.`;if(!(n||e(i(r.root,t,`action.yml`))))return`It cannot run yet: copy Quorum's action.yml, package.json and dist/ to ${t}, and commit them.`}function F(e,t){let n=d(e.match(/(?<=secrets\.)\w+/g)??[]),r=d(e.match(/(?<=vars\.)\w+/g)??[]),i=`${r.includes(`QUORUM_MODEL`)?``:`at least one of `}the secrets ${o(n)}`;return[`Add ${n.length>1?i:`the secret ${n[0]}`} under Settings > Secrets and variables > Actions, or run \`gh secret set ${n[0]}\`.`,...r.length>0?[`Add the variable${r.length>1?`s`:``} ${o(r)} in the same place.`]:[],...t?[`For draft fixes, turn on "Allow GitHub Actions to create and approve pull requests" under Settings > Actions.`]:[],`Commit the file and push it${t?``:`, then open a pull request`}.`]}const I=(e,t)=>[...e.filter(e=>g(t,e)),...e].slice(0,1);async function L(e){let t=await b({door:`terminal`,cwd:process.cwd(),env:process.env,repo:e}),n=y(t),r=n.filter(({isOffered:e})=>e),i=(r.length>0?r:n).map(({seat:e})=>e.kind),a=e=>I(v[e].keyVariables.filter(e=>!e.endsWith(`_AD_TOKEN`)),t.env),o=i.filter(e=>v[e].defaultModel),[s]=i;if(!s||o.length>0)return{keys:(s?o:M).flatMap(a)};let{requiredVariable:c,placeVariables:l=[]}=v[s],u=e=>!!g(t.env,e),d=_(s,t.env),f=l.find(u)??d??c??p(s,`BASE_URL`),m=g(t.env,f)?.includes(`?`);return{keys:[...a(s),...[p(s,`HEADERS`)].filter(u),...m?[f]:[]],named:{kind:s,variable:m?void 0:f}}}async function R(e){return(await s(e,[`symbolic-ref`,`--short`,`refs/remotes/origin/HEAD`]))?.replace(/^origin\//,``)??s(e,[`symbolic-ref`,`--short`,`HEAD`])}async function z(e){process.stderr.write(e);let t=a({input:process.stdin,terminal:!1}),{value:n=``}=await t[Symbol.asyncIterator]().next();return t.close(),/^y(es)?$/i.test(n.trim())}export{N as writeWorkflow};