import{existsSync as e}from"node:fs";import{mkdir as t,writeFile as n}from"node:fs/promises";import{dirname as r,join as i}from"node:path";import{createInterface as a}from"node:readline";import{_ as o,r as s}from"./repository.js";import{C as c,S as l,g as u,x as d}from"./reviewer.js";import{l as f}from"./kinds.js";import{r as p}from"./find-reviewers.js";import{t as m}from"./load-settings.js";import{i as h}from"./settings-file.js";import{i as g,n as _}from"./output.js";const v=e=>`\${{ ${e} }}`,y=(e,t=e)=>`          ${e}: ${v(`secrets.${t}`)} # zizmor: ignore[secrets-outside-env]`,b=`      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false`,x={repository:`quorum-review/quorum`,tag:`v0`},S=`      # The tag follows Quorum's releases. To hold it still, put a commit's SHA in its place.
      - uses: ${x.repository}@${x.tag} # zizmor: ignore[unpinned-uses]`,C=`
          OPENAI_COMPATIBLE_BASE_URL: ${v(`vars.OPENAI_COMPATIBLE_BASE_URL`)}
        with:
          provider: openai-compatible
          model: ${v(`vars.QUORUM_MODEL`)}`,w=e=>`name: Quorum review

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
${S}
        env:
${e.map(e=>y(e)).join(`
`)}${e.includes(`OPENAI_COMPATIBLE_API_KEY`)?C:``}
`,T=(e=`main`)=>`name: Quorum push review

on:
  push:
    branches: [${JSON.stringify(e.replace(/[+!]/g,`\\$&`))}]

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
          fetch-depth: 0
      # The command comes from the same release as the action below, and needs no install.
${b}
          repository: ${x.repository}
          ref: ${x.tag}
          path: .quorum-release
      - id: list
        env:
          GITHUB_TOKEN: ${v(`github.token`)}
        run: |
          commits=$(node .quorum-release/dist/quorum.cjs commits)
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
${S}
        with:
          commit-sha: ${v(`matrix.commit.sha`)}
          # A reviewer whose secret is not set is skipped. A draft fix needs two that agree.
${y(`anthropic-api-key`,`ANTHROPIC_API_KEY`)}
${y(`openai-api-key`,`OPENAI_API_KEY`)}
${y(`gemini-api-key`,`GEMINI_API_KEY`)}
`,E=[`anthropic`,`openai`,`gemini`];async function D(a,o){let u=await s(process.cwd(),process.env),d=`.github/workflows/${a?`commit-review`:`code-review`}.yml`,f=a?T(await A(u)):w(await k(u)),p=i(u.root,d),m=e(p);if(m&&(await h(p))?.replaceAll(`\r
`,`
`)===f)return g(`${d} is up to date.`);if(m&&!o&&!(_()&&await j(`${d} exists. Overwrite it? [y/N] `)))throw new l(`${d} exists, and was left as it is.`,`To overwrite it, run \`quorum init ${a?`--push `:``}--force\`.`);try{await t(r(p),{recursive:!0}),await n(p,f)}catch(e){throw new l(`Cannot write ${d}: ${c(e)}.`,`Make its folder writable.`)}await g(`Wrote ${d}. Next:
${O(f,a).map((e,t)=>`  ${t+1}. ${e}`).join(`
`)}`)}function O(e,t){let n=d(e.match(/(?<=secrets\.)\w+/g)??[]),r=d(e.match(/(?<=vars\.)\w+/g)??[]);return[`Add ${n.length>1?`at least one of the secrets ${u(n)}`:`the secret ${n[0]}`} under Settings > Secrets and variables > Actions, or run \`gh secret set ${n[0]}\`.`,...r.length>0?[`Add the variables ${u(r)} in the same place.`]:[],...t?[`For draft fixes, turn on "Allow GitHub Actions to create and approve pull requests" under Settings > Actions.`]:[],`Commit the file and push it${t?``:`, then open a pull request`}.`]}async function k(e){let t=p(await m({door:`terminal`,cwd:process.cwd(),env:process.env,repo:e})),n=t.filter(({isOffered:e})=>e),r=(n.length>0?n:t).map(({seat:e})=>e.kind);return[r.filter(e=>f[e].defaultModel),r.filter(e=>e===`openai-compatible`),E].find(e=>e.length>0)?.flatMap(e=>f[e].keyVariables.slice(0,1))??[]}async function A(e){return(await o(e,[`symbolic-ref`,`--short`,`refs/remotes/origin/HEAD`]))?.replace(/^origin\//,``)??o(e,[`symbolic-ref`,`--short`,`HEAD`])}async function j(e){process.stderr.write(e);let t=a({input:process.stdin,terminal:!1}),{value:n=``}=await t[Symbol.asyncIterator]().next();return t.close(),/^y(es)?$/i.test(n.trim())}export{D as writeWorkflow};