# Sourced by every script here. They run from the repository root, with the sita-* commands on PATH.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
DATA=${SITA_DATA:-../shared/data}
WORK=${SITA_WORK:-work}
export SITA_CREDITS=train/credits.tsv
mkdir -p "$WORK"
