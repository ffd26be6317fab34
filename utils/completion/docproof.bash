# Bash completion for docproof. The options come from its own --help.

_docproof() {
  local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices=
  # Bash splits `--format=te` into three words.
  if [[ $word == = ]]; then
    word=
  elif [[ $option == = ]]; then
    option=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  case $option in
    --format) choices='text tree json junit sarif github' ;;
    --seed) choices=random ;;
    --blocks) choices='compile run' ;;
    --require) choices='examples throws speed length' ;;
    *) [[ $word == -* ]] && choices=$("$1" --help | sed -n 's/^  \(-[a-z-]*=\?\).*/\1/p') ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
  if [[ ${COMPREPLY[0]-} == *= ]]; then
    compopt -o nospace 2>/dev/null || true
  fi
}
complete -o default -F _docproof docproof
