extends: texas-holdem
options: {ante: 3}
reactions:
  only the dealer antes: {after: dealt, do: [dealer.chips -= ante, dealer.staked += ante]}
