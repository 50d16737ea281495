# yaml-language-server: $schema=../config/scenario.schema.json
# A robot that greets people aloud, and learns who enjoys it.
extends: flat

# ROS4HRI says who is there. These names are the persons' ids, unless `seen_as` gives others.
senses: {persons: /humans/persons/tracked}
others:
  stranger: {person: true, seen_as: ["anonymous*"]}

acts:
  greet: {publish: say, type: std_msgs/String, values: {data: "Hello, {target}!"}}
  use window: {run: look_outside.py:look_outside, values: {seconds: 3}}

# Try: ros2 topic pub --once /greeted std_msgs/msg/String "data: resident"
events:
  greeting: {topic: greeted, type: std_msgs/String, by: data, counts_as: greet}
  scolding: {topic: scolded, type: std_msgs/String, by: data, counts_as: hit}
  pat: {topic: touch, type: std_msgs/Bool, field: data, adds: {company: -1}}
social:
  hit: {adds: {company: 2}}

drives:
  warmth:
    follows: {topic: temperature, type: sensor_msgs/Temperature, field: temperature, between: [19, 10]}
    weight: 0.3
