# yaml-language-server: $schema=../scenario.schema.json
# A quadrotor tends three victims in turn, among trees that it has never seen, and returns to charge.
name: rescue
forest: {seed: 0, gap: 1.6}   # another seed is another forest
step_seconds: 15
room_size: 7                  # about as far as it flies in a step

rooms:                        # clearings; a door says only that it may fly straight there
  base: {at: [0, 0], doors: [ridge, creek, hollow]}
  ridge: {at: [1, 8], doors: [creek, hollow]}
  creek: {at: [8, 6], doors: [hollow]}
  hollow: {at: [8, -2]}

battery: {initial: 0.8, drain: 0.02, charge: 0.25, reserve: 0.2}

drives:                       # how badly each victim needs aid
  energy: {battery: 8, stimulus: pad}
  aid_1: {rate: 0.2, satisfaction_steps: 10, initial: 4, stimulus: victim_1}
  aid_2: {rate: 0.2, satisfaction_steps: 10, initial: 3, stimulus: victim_2}
  aid_3: {rate: 0.2, satisfaction_steps: 10, initial: 2, stimulus: victim_3}

objects:
  pad: {rooms: [base], charger: true}
  victim_1: {rooms: [ridge], shape: person, portable: false, outcomes: [{satisfies: [aid_1]}]}
  victim_2: {rooms: [creek], shape: person, portable: false, outcomes: [{satisfies: [aid_2]}]}
  victim_3: {rooms: [hollow], shape: person, portable: false, outcomes: [{satisfies: [aid_3]}]}
