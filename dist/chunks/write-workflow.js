import{existsSync as e}from"node:fs";import{mkdir as t,writeFile as n}from"node:fs/promises";import{dirname as r,join as i}from"node:path";import{createInterface as a}from"node:readline";import{f as o}from"./read-tree.js";import{r as s}from"./repository.js";import{a as c,d as l,f as u,p as d}from"./text.js";import{l as f}from"./kinds.js";import{r as p}from"./find-reviewers.js";import{t as m}from"./load-settings.js";import{i as h}from"./settings-file.js";import{i as g,n as _}from"./output.js";const v=e=>`\${{ ${e} }}`,y=(e,t=e)=>`          ${e}: ${v(`secrets.${t}`)} # zizmor: ignore[secrets-outside-env]`,b=`      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false`,x=/^(?:(?<repository>\w[\w-]*\/[\w.-]+)@(?<ref>\w[\w./-]*)|\.(?:\/[\w.-]+)+)$/;function S(e){let t=x.exec(e);if(t)return{uses:e,...t.groups};throw new u(`\`--uses\` cannot be "${e}".`,"Write `OWNER/REPO@REF` for a copy of Quorum on GitHub, or `./FOLDER` for one in this repository.")}function C({uses:e,ref:t}){let n=t!==void 0&&!/^[0-9a-f]{40}$/.test(t);return`${e===`quorum-review/quorum@v0`?"      # Not published yet: this cannot run until it names your own copy. See `quorum init --help`.\n":``}      - uses: ${e}${n?` # zizmor: ignore[unpinned-uses]`:``}`}const w=`
          OPENAI_COMPATIBLE_BASE_URL: ${v(`vars.OPENAI_COMPATIBLE_BASE_URL`)}
        with:
          provider: openai-compatible
          model: ${v(`vars.QUORUM_MODEL`)}`,T=(e,t)=>`name: Quorum review

on:
  pull_request:
    types: [opened, synchronize, reopened]

permissions: {}

# A new push ends the review of the one before.
concurrency:
  group: quorum-${v(`github.event.pull_request.number`)}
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
${b}
${C(e)}
        env:
${t.map(e=>y(e)).join(`
`)}${t.includes(`OPENAI_COMPATIBLE_API_KEY`)?w:``}
`,E=`.quorum-release`,D=({repository:e,ref:t})=>`
      # The command comes from the same release as the action below, and needs no install.
${b}
          repository: ${e}
          ref: ${JSON.stringify(t)}
          path: ${E}`,O=(e,t=`main`)=>`name: Quorum push review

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
      commits: ${v(`steps.list.outputs.commits`)}
    steps:
${b}
          fetch-depth: 0${e.repository?D(e):``}
      - id: list
        env:
          GITHUB_TOKEN: ${v(`github.token`)}
        run: |
          commits=$(node ${e.repository?E:e.uses}/dist/quorum.cjs commits)
          echo "commits=$commits" >> "$GITHUB_OUTPUT"

  review:
    name: Review ${v(`matrix.commit.sha`)}
    needs: commits
    if: needs.commits.outputs.commits != '[]'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: write # the branch of a draft fix
      issues: write # the issue of a faulty commit
      pull-requests: write # the draft fix
    # Two runs for one commit could each open its issue.
    concurrency: quorum-${v(`matrix.commit.sha`)}
    strategy:
      fail-fast: false
      max-parallel: 5
      matrix:
        commit: ${v(`fromJSON(needs.commits.outputs.commits)`)}
    steps:
${b}
${C(e)}
        with:
          commit-sha: ${v(`matrix.commit.sha`)}
          # A reviewer whose secret is not set is skipped. A draft fix needs two that agree.
${y(`anthropic-api-key`,`ANTHROPIC_API_KEY`)}
${y(`openai-api-key`,`OPENAI_API_KEY`)}
${y(`gemini-api-key`,`GEMINI_API_KEY`)}
`,k=[`anthropic`,`openai`,`gemini`];async function A(a){let{push:o=!1,force:c=!1,uses:l=`quorum-review/quorum@v0`}=a,f=S(l),p=await s(process.cwd(),process.env),m=`.github/workflows/${o?`commit-review`:`code-review`}.yml`,v=o?O(f,await P(p)):T(f,await N(p)),y=i(p.root,m),b=`quorum init ${o?`--push `:``}--force`,x=j(f,p,b),C=e(y);if(C&&(await h(y))?.replaceAll(`\r
`,`
`)===v)return g(`${m} is up to date.${x?`
${x}`:``}`);if(C&&!c&&!(_()&&await F(`${m} exists. Overwrite it? [y/N] `)))throw new u(`${m} exists, and was left as it is.`,`To overwrite it, run \`${b}${a.uses?` --uses ${l}`:``}\`.`);try{await t(r(y),{recursive:!0}),await n(y,v)}catch(e){throw new u(`Cannot write ${m}: ${d(e)}.`,`Make its folder writable.`)}let w=M(v,o).map((e,t)=>`  ${t+1}. ${e}`);await g([`Wrote ${m}.`,...x?[x]:[],`Next:`,...w].join(`
`))}function j({uses:t,repository:n},r,a){if(t===`quorum-review/quorum@v0`)return`It cannot run yet: ${t} is not published, and whoever took that name would get your keys.
Push a copy of Quorum's repository to GitHub, then run \`${a} --uses OWNER/REPO@COMMIT\`.`;if(!(n||e(i(r.root,t,`action.yml`))))return`It cannot run yet: copy Quorum's action.yml, package.json and dist/ to ${t}, and commit them.`}function M(e,t){let n=l(e.match(/(?<=secrets\.)\w+/g)??[]),r=l(e.match(/(?<=vars\.)\w+/g)??[]);return[`Add ${n.length>1?`at least one of the secrets ${c(n)}`:`the secret ${n[0]}`} under Settings > Secrets and variables > Actions, or run \`gh secret set ${n[0]}\`.`,...r.length>0?[`Add the variables ${c(r)} in the same place.`]:[],...t?[`For draft fixes, turn on "Allow GitHub Actions to create and approve pull requests" under Settings > Actions.`]:[],`Commit the file and push it${t?``:`, then open a pull request`}.`]}async function N(e){let t=p(await m({door:`terminal`,cwd:process.cwd(),env:process.env,repo:e})),n=t.filter(({isOffered:e})=>e),r=(n.length>0?n:t).map(({seat:e})=>e.kind);return[r.filter(e=>f[e].defaultModel),r.filter(e=>e===`openai-compatible`),k].find(e=>e.length>0)?.flatMap(e=>f[e].keyVariables.slice(0,1))??[]}async function P(e){return(await o(e,[`symbolic-ref`,`--short`,`refs/remotes/origin/HEAD`]))?.replace(/^origin\//,``)??o(e,[`symbolic-ref`,`--short`,`HEAD`])}async function F(e){process.stderr.write(e);let t=a({input:process.stdin,terminal:!1}),{value:n=``}=await t[Symbol.asyncIterator]().next();return t.close(),/^y(es)?$/i.test(n.trim())}export{A as writeWorkflow};