# shellcheck shell=bash
# Completion for batchfetch-cli. Where it offers nothing, bash completes file names.

_batchfetch_cli() {
    local word=${COMP_WORDS[COMP_CWORD]} choices=
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    --format) choices="table csv tsv jsonl xlsx junit" ;;
    --redo) choices="ok redirected broken mismatch unsure skipped" ;;
    --only | --fail-on) choices="ok redirected broken mismatch unsure unchecked skipped broke fixed changed new same" ;;
    --encoding) choices="UTF-8 UTF-16 windows-1250 windows-1251 windows-1252 Shift_JIS GB18030" ;;
    *)
        [[ $word == -* ]] || return 0
        choices="
            --again --allow-private --auth-host --base-url --batch-timeout --bom --cacert --columns --compare
            --concurrency --connect-to --dry-run --encoding --expect-cert-days --expect-indexable --expect-max-hops
            --expect-permanent --expect-source --expect-status --expect-status-column --expect-text
            --expect-text-column --expect-url-column --fail-on --format --head --header --help --host-delay
            --insecure --inspect --keep-runs --max-bytes --max-redirects --no-inspect --no-patient --no-skip-non-web
            --only --output --patient --per-host --probe --proxy --quick --quiet --redo --reject-text --report
            --resolve --resume --retries --run --runs --save --save-bodies --sheet --sitemap --skip --skip-non-web
            --stall-timeout --thorough --timeout --url-column --user --user-agent --version"
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _batchfetch_cli batchfetch-cli
