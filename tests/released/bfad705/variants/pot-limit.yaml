# Leans on `no-limit` and `poker-hands`.
extends: texas-holdem
options: {starting_chips: 1000000, small_blind: 5, big_blind: 10}
commands:
  raise-to: {takes: {amount: {max: pot_raise, bots: [least_raise, pot_raise]}}}
reactions:
  say what is left: {after: posted, do: say(left_with(p))}
messages:
  left_with(player p): "Player {p} keeps {p.chips}, with {p.staked} staked and a full raise of {full_raise}."
