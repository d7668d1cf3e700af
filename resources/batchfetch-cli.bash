# shellcheck shell=bash
# Completion for batchfetch-cli. Where it offers nothing, bash completes file names.

_batchfetch_cli() {
    local word=${COMP_WORDS[COMP_CWORD]} choices=
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    --format) choices="table csv jsonl" ;;
    --encoding) choices="UTF-8 UTF-16 windows-1250 windows-1251 windows-1252 Shift_JIS GB18030" ;;
    *)
        [[ $word == -* ]] || return 0
        choices="
            --auth-host --base-url --batch-timeout --bom --cacert --columns --concurrency --dry-run --encoding
            --expect-status-column --expect-url-column --format --head --header --help --host-delay --insecure
            --max-bytes --max-redirects --output --per-host --proxy --quiet --retries --save-bodies
            --stall-timeout --timeout --url-column --user --user-agent --version"
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _batchfetch_cli batchfetch-cli
