<!-- Synthetic sentences, model-written and model-labelled. -->
<annotations version="1">
  <AddAttendee text="invite Maria to the meeting with Peter">
    <People text="Maria"/>
    <ApptByAttributes text="the meeting with Peter"><People text="Peter"/></ApptByAttributes>
  </AddAttendee>
  <AddAttendee text="please add Sam to my appointment at three pm">
    <People text="Sam"/>
    <ApptByAttributes text="my appointment at three pm"><StartTime text="three pm"/></ApptByAttributes>
  </AddAttendee>
  <AddAttendee text="invite Kim to Susan's meeting">
    <People text="Kim"/>
    <ApptByAttributes text="Susan's meeting"><People text="Susan"/></ApptByAttributes>
  </AddAttendee>
  <CancelAppt text="cancel the meeting on Friday">
    <ApptByAttributes text="the meeting on Friday"><Date text="Friday"/></ApptByAttributes>
  </CancelAppt>
  <CancelAppt text="please delete my call with Kim tomorrow">
    <ApptByAttributes text="my call with Kim tomorrow">
      <People text="Kim"/>
      <Date text="tomorrow"/>
    </ApptByAttributes>
  </CancelAppt>
  <NewAppt text="schedule a meeting with Susan on Monday at noon">
    <People text="Susan"/>
    <Date text="Monday"/>
    <StartTime text="noon"/>
  </NewAppt>
  <NewAppt text="book a call tomorrow for half an hour">
    <Date text="tomorrow"/>
    <Duration text="half an hour"/>
  </NewAppt>
</annotations>
