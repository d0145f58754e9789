<schema version="1">
  <command name="AddAttendee">
    <slot type="ExistingAppt"/>
    <slot type="People"/>
  </command>
  <command name="CancelAppt">
    <slot type="ExistingAppt"/>
  </command>
  <command name="NewAppt">
    <slot type="People"/>
    <slot type="Date"/>
    <slot type="Time" name="StartTime"/>
    <slot type="Duration"/>
  </command>
  <entity type="ExistingAppt" name="ApptByAttributes">
    <slot type="People"/>
    <slot type="Date"/>
    <slot type="Time" name="StartTime"/>
    <slot type="Time" name="EndTime"/>
  </entity>
  <type name="People" values="people.txt"/>
  <type name="Date" library="date"/>
  <type name="Time" library="time"/>
  <type name="Duration" library="duration"/>
</schema>
